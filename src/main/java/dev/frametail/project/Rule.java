package dev.frametail.project;

/** What a route asks of its caller. {@link Rights} says who meets each. */
public enum Rule {
    /** Nothing: the route tells nothing of what is stored. */
    ANYONE,
    /** Nothing either, but what the route does depends on who asks. */
    ANYONE_BY_NAME,
    /** The device test and its scale. */
    TEST,
    /** Stores something new, in the caller's project or else as a visitor's. */
    ADD,
    /** Lists or pools the runs of the caller's project, or for the operator those of the whole server. */
    LIST,
    /** Reads the thing in the path. */
    READ,
    /** Changes the thing in the path. */
    CHANGE,
    /** Deletes the thing in the path. */
    DELETE,
    /** Adds to the stream of the run in the path. Like a resume it takes the run's token, which is all that an app has. */
    CONTINUE,
    /** Reads the project in the path. */
    VIEW_PROJECT,
    /** Adds to the project in the path, or changes what it holds. */
    EDIT_PROJECT,
    /** Manages the members, keys or retention of the project in the path. */
    MANAGE_PROJECT,
    OPERATE
}
