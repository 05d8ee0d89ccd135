package dev.frametail.server.http;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.renderer.html.HtmlWriter;

/** Finds the sections of the manual that have the words of a question. The manual is small enough to need no index. */
final class HelpSearch {
    private static final Pattern PAGE_LINK = Pattern.compile("]\\(([\\w-]+)\\.md");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}%]+");
    private static final Pattern BETWEEN_SENTENCES = Pattern.compile("(?<=[.?!]) (· )?");
    private static final Pattern ENDING = Pattern.compile("(?<=...)(ings?|ed|es|e|s)$");
    private static final Set<String> FILLERS =
            Set.of("a", "an", "the", "how", "what", "do", "i", "my", "to", "is", "can", "of", "in", "on");
    private static final int SHORTEST_PREFIX = 5;
    private static final int MOST_WORDS = 10;
    private static final int MOST_RESULTS = 20;
    private static final int LONGEST_EXCERPT = 240;

    private record Section(String href, String title, String text, List<String> titleWords, List<String> words) {
        Section(String href, String title, String text) {
            this(href, title, text, wordsOf(title), wordsOf(title + " " + text));
        }

        /** Repeats count for less and less, so a long section does not beat one with the word in its title. A page's start goes before its sections. */
        double score(Collection<String> wanted) {
            return (href.contains("#") ? 0 : 2)
                    + wanted.stream()
                            .mapToDouble(
                                    word -> 4 * Math.signum(count(titleWords, word)) + Math.log1p(count(words, word)))
                            .sum();
        }

        String excerpt(Collection<String> wanted) {
            String best = BETWEEN_SENTENCES
                    .splitAsStream(text)
                    .max(comparingLong(sentence -> found(wordsOf(sentence), wanted)))
                    .orElse("");
            int cut = best.length() > LONGEST_EXCERPT ? best.lastIndexOf(' ', LONGEST_EXCERPT) : -1;
            return cut > 0 ? best.substring(0, cut) + " …" : best;
        }
    }

    private final List<Section> sections = new ArrayList<>();

    /** Reads the pages that the table of contents links to, by their names without {@code .md}. */
    HelpSearch(UnaryOperator<String> markdownOf) {
        PAGE_LINK
                .matcher(markdownOf.apply("README"))
                .results()
                .map(link -> link.group(1))
                .distinct()
                .forEach(page -> add("/help/" + page, HelpPage.parse(markdownOf.apply(page))));
    }

    private void add(String path, Node document) {
        String pageTitle = HelpPage.text(document.getFirstChild());
        IdGenerator anchors = IdGenerator.builder().build();
        Map<Node, StringBuilder> texts = new LinkedHashMap<>();
        StringBuilder text = new StringBuilder();
        for (Node block = document.getFirstChild(); block != null; block = block.getNext()) {
            if (block instanceof Heading) {
                text = new StringBuilder();
                texts.put(block, text);
            } else {
                text.append(HelpPage.text(block)).append(' ');
            }
        }
        texts.forEach((node, body) -> {
            String heading = HelpPage.text(node);
            String anchor = anchors.generateId(heading.toLowerCase(Locale.ROOT));
            sections.add(
                    node.getPrevious() == null
                            ? new Section(path, pageTitle, body.toString())
                            : new Section(path + "#" + anchor, pageTitle + " › " + heading, body.toString()));
        });
    }

    /** The page of results, the best first. */
    String render(String question, String template) {
        List<String> wanted =
                wordsOf(question).stream().distinct().limit(MOST_WORDS).toList();
        List<Section> results = sections.stream()
                .filter(section -> !wanted.isEmpty() && found(section.words(), wanted) == wanted.size())
                .sorted(comparingDouble(section -> -section.score(wanted)))
                .limit(MOST_RESULTS)
                .toList();
        StringBuilder content = new StringBuilder();
        HtmlWriter html = new HtmlWriter(content);
        element(html, "h1", Map.of(), (results.isEmpty() ? "Nothing found for “" : "Results for “") + question + "”");
        for (Section section : results) {
            html.tag("div");
            element(html, "a", Map.of("href", section.href()), section.title());
            element(html, "p", Map.of("class", "note"), section.excerpt(wanted));
            html.tag("/div");
        }
        if (results.isEmpty()) {
            element(html, "a", Map.of("href", "/help"), "Try fewer words, or see the table of contents.");
        }
        return template.replace("<!-- content -->", content);
    }

    private static void element(HtmlWriter html, String name, Map<String, String> attributes, String text) {
        html.tag(name, attributes);
        html.text(text);
        html.tag("/" + name);
    }

    /** Without their endings, so that "recording logs" finds "record a log". */
    private static List<String> wordsOf(String text) {
        return BETWEEN_WORDS
                .splitAsStream(text.toLowerCase(Locale.ROOT))
                .filter(word -> !word.isEmpty() && !FILLERS.contains(word))
                .map(word -> ENDING.matcher(word).replaceFirst(""))
                .toList();
    }

    private static double count(List<String> words, String start) {
        return words.stream()
                .filter(word -> start.length() < SHORTEST_PREFIX ? word.equals(start) : word.startsWith(start))
                .count();
    }

    private static long found(List<String> words, Collection<String> wanted) {
        return wanted.stream().filter(word -> count(words, word) > 0).count();
    }
}
