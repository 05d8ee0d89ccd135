package dev.frametail.cli;

import dev.frametail.recording.BadInputException;
import dev.frametail.recording.Choice;
import dev.frametail.recording.Recording;
import dev.frametail.report.Wording;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Words a reader's remedies as flags. They go to standard error, since output gets shared and they name programs. */
final class Remedies {
    private Remedies() {}

    /** @param args those of the command that was refused */
    static void tell(BadInputException refusal, List<String> args, PrintWriter err) {
        List<String> lines = new ArrayList<>();
        for (BadInputException.Column column : refusal.columns()) {
            lines.add("  " + column.name() + ":  " + String.join("  ", column.values()));
        }
        for (Choice choice : refusal.choices()) {
            lines.add(choice.label() + ":");
            lines.add("  " + command(args, choice));
        }
        List<String> others = new ArrayList<>(refusal.options());
        refusal.choices().forEach(choice -> others.removeAll(choice.options().keySet()));
        if (!others.isEmpty()) {
            lines.add("Flags that may settle it: --" + String.join(", --", others));
        }
        lines.forEach(line -> err.println(Wording.printable(line)));
    }

    static void tell(Recording recording, PrintWriter err) {
        otherWays(recording).forEach(line -> err.println("frametail: " + Wording.printable(line)));
    }

    static List<String> otherWays(Recording recording) {
        return recording.choices().stream()
                .map(choice -> recording.name() + ": " + flags(choice) + " reads " + choice.label())
                .toList();
    }

    /** The flags follow the command's name, since whatever follows --exec belongs to another program. */
    private static String command(List<String> args, Choice choice) {
        List<String> words = new ArrayList<>(List.of("frametail", args.get(0), flags(choice)));
        int ours = args.contains("--exec") ? args.indexOf("--exec") : args.size();
        for (int i = 1; i < args.size(); i++) {
            String[] flag = args.get(i).split("=", 2);
            if (i < ours && flag[0].startsWith("--") && choice.options().containsKey(flag[0].substring(2))) {
                i += flag.length == 1 ? 1 : 0;
            } else {
                words.add(quoted(args.get(i)));
            }
        }
        return String.join(" ", words);
    }

    private static String flags(Choice choice) {
        return choice.options().entrySet().stream()
                .map(option -> "--" + option.getKey() + " " + quoted(option.getValue()))
                .collect(Collectors.joining(" "));
    }

    /** Double quotes work in every shell, but only single ones keep a POSIX shell from expanding what is in them. */
    private static String quoted(String word) {
        if (word.matches("[\\w./:=+-]+")) {
            return word;
        }
        return word.matches("([^\"$`!\\\\]|\\\\\\w)*+") ? '"' + word + '"' : "'" + word.replace("'", "'\\''") + "'";
    }
}
