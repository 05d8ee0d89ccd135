package dev.frametail.server.http;

import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.renderer.html.HtmlWriter;
import org.jspecify.annotations.Nullable;

/**
 * What a chat or forum shows for a link to a page. They run no script, so it has to be in the page as it is sent.
 *
 * @param picture its path, or empty
 */
public record LinkPreview(String title, String description, String picture) {
    private static final Pattern TITLE = Pattern.compile("<title>.*</title>");
    private static final String CONTEXT_KEY = LinkPreview.class.getName();

    /** {@link Pages} will write this into the page that answers the request. */
    public void attachTo(RoutingContext request) {
        // Chats want the picture's whole address. A proxy that ends TLS names the scheme that they used.
        boolean isSecure =
                request.request().isSSL() || "https".equals(request.request().getHeader("X-Forwarded-Proto"));
        HostAndPort host = request.request().authority();
        String address = picture.isEmpty() || host == null ? "" : (isSecure ? "https://" : "http://") + host + picture;
        request.put(CONTEXT_KEY, new LinkPreview(title, description, address));
    }

    static @Nullable LinkPreview of(RoutingContext request) {
        return request.get(CONTEXT_KEY);
    }

    /** Replaces the page's title, and adds Open Graph tags. All texts are escaped. */
    String writeInto(String page) {
        StringBuilder tags = new StringBuilder();
        HtmlWriter html = new HtmlWriter(tags);
        html.tag("title");
        html.text(title + " · Frametail");
        html.tag("/title");
        openGraph(html, "site_name", "Frametail");
        openGraph(html, "type", "website");
        openGraph(html, "title", title);
        openGraph(html, "description", description);
        if (!picture.isEmpty()) {
            openGraph(html, "image", picture);
            html.tag("meta", new TreeMap<>(Map.of("name", "twitter:card", "content", "summary_large_image")));
        }
        return TITLE.matcher(page).replaceFirst(Matcher.quoteReplacement(tags.toString()));
    }

    private static void openGraph(HtmlWriter html, String name, String content) {
        // Sorted, so that every node sends the same bytes and so the same ETag.
        html.tag("meta", new TreeMap<>(Map.of("property", "og:" + name, "content", content)));
    }
}
