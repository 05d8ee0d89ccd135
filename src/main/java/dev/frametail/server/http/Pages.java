package dev.frametail.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.frametail.project.Visitors;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Serves the folder web/ from the jar: {@code /lab} is lab.html, and any other file goes by its path. Under {@code /help}
 * it serves docs/ in the same way.
 */
public final class Pages {
    private static final Pattern FILE_PATH = Pattern.compile("(/[\\w-][\\w.-]*){1,8}");
    /** A link of the navigation says which setting of {@code visitors} opens it. The page shows it to whoever signs in. */
    private static final Pattern NAVIGATION_LINK = Pattern.compile(" data-visitors=\"(\\w+)\"");

    private static final String UPLOT_PATH = "/vendor/uplot/";
    private static final String UPLOT_FOLDER = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    /** uPlot's own module is not minified, and twice this size once compressed. So this script is served as the module. */
    private static final String UPLOT_SCRIPT = UPLOT_FOLDER + "uPlot.iife.min.js";

    private static final String HELP_PATH = "/help/";
    private static final String NOT_FOUND = "/web/not-found.html";
    private static final List<String> PARTS = List.of("header", "footer");
    private static final Map<String, String> CONTENT_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "md", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "ts", "text/plain; charset=utf-8",
            "txt", "text/plain; charset=utf-8",
            "json", "application/json",
            "yaml", "application/yaml",
            "svg", "image/svg+xml",
            "png", "image/png");

    /** Read at the first search. */
    private static final class Manual {
        static final HelpSearch SEARCH = new HelpSearch(page -> text("/docs/" + page + ".md"));
    }

    private final Map<String, Asset> loaded = new ConcurrentHashMap<>();
    private final Visitors visitors;

    public Pages(Visitors visitors) {
        this.visitors = visitors;
    }

    /** Mount this last: it answers every path that no other route has. */
    public void mount(Router router) {
        // Any site may load the SDK. The setting allow-origin decides whether it may also stream.
        router.route("/sdk/*").handler(request -> {
            request.response().putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
            request.next();
        });
        Terms.mount(router);
        page(router, "/", "/web/index.html");
        page(router, "/runs/:id", "/web/run.html");
        page(router, "/studies/:id", "/web/lab.html");
        List.of("/views/:id", "/suites/:id", "/suite", "/fleet").forEach(path -> page(router, path, "/web/view.html"));
        page(router, "/help", "/docs/README.md");
        router.get("/help/search").blockingHandler(this::search, false);
        page(router, "/api/v1/openapi.yaml", "/openapi.yaml");
        router.routeWithRegex("/(?!api/).*")
                .method(HttpMethod.GET)
                .method(HttpMethod.HEAD)
                .handler(request -> {
                    String path = request.normalizedPath().replaceFirst("/$", "");
                    send(request, FILE_PATH.matcher(path).matches() ? resourceAt(path) : NOT_FOUND);
                });
    }

    private void page(Router router, String path, String resource) {
        router.route(path).method(HttpMethod.GET).method(HttpMethod.HEAD).handler(request -> send(request, resource));
    }

    private void search(RoutingContext request) {
        String page = Manual.SEARCH.render(String.join(" ", request.queryParam("q")), part("help"));
        Asset.of(requireNonNull(CONTENT_TYPES.get("html")), withParts("/help", page))
                .send(request.request(), 200);
    }

    private static String resourceAt(String path) {
        if (path.startsWith(UPLOT_PATH)) {
            return path.endsWith("/uPlot.esm.js") ? UPLOT_SCRIPT : UPLOT_FOLDER + path.substring(UPLOT_PATH.length());
        }
        if (path.startsWith(HELP_PATH)) {
            return "/docs/" + path.substring(HELP_PATH.length()) + (path.contains(".") ? "" : ".md");
        }
        return "/web" + path + (path.contains(".") ? "" : ".html");
    }

    private void send(RoutingContext request, String resource) {
        boolean isNotFound = resource.equals(NOT_FOUND);
        find(request.vertx(), resource).onFailure(request::fail).onSuccess(asset -> {
            if (asset.isPresent()) {
                LinkPreview preview = LinkPreview.of(request);
                (preview == null ? asset.get() : asset.get().with(preview))
                        .send(
                                request.request(),
                                isNotFound ? 404 : request.response().getStatusCode());
            } else if (isNotFound) {
                request.fail(404);
            } else {
                send(request, NOT_FOUND);
            }
        });
    }

    private Future<Optional<Asset>> find(Vertx vertx, String resource) {
        Asset asset = loaded.get(resource);
        return asset != null
                ? Future.succeededFuture(Optional.of(asset))
                : vertx.executeBlocking(() -> load(resource), false);
    }

    private Optional<Asset> load(String resource) throws IOException {
        String contentType = CONTENT_TYPES.get(resource.substring(resource.lastIndexOf('.') + 1));
        try (InputStream in = Pages.class.getResourceAsStream(resource)) {
            if (in == null || contentType == null) {
                return Optional.empty();
            }
            Asset asset = Asset.of(contentType, content(resource, in.readAllBytes()));
            loaded.put(resource, asset);
            return Optional.of(asset);
        }
    }

    private byte[] content(String resource, byte[] file) {
        if (resource.equals(UPLOT_SCRIPT)) {
            return (new String(file, UTF_8) + "\nexport default uPlot;\n").getBytes(UTF_8);
        }
        if (resource.endsWith(".md")) {
            return withParts("/help", HelpPage.render(new String(file, UTF_8), part("help")));
        }
        return resource.endsWith(".html")
                ? withParts(resource.replaceAll("^/web|(index)?\\.html$", ""), new String(file, UTF_8))
                : file;
    }

    private static String part(String name) {
        return text("/web/parts/" + name + ".html");
    }

    private static String text(String resource) {
        try (InputStream in = requireNonNull(Pages.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Inserts the shared header and footer, and marks the navigation link to this page as current. It hides what visitors cannot use. */
    private byte[] withParts(String path, String page) {
        String link = "<a href=\"" + path + "\"";
        String html = page;
        for (String name : PARTS) {
            html = html.replace(
                    "<!-- part: " + name + " -->", part(name).replace(link, link + " aria-current=\"page\""));
        }
        return NAVIGATION_LINK
                .matcher(html)
                .replaceAll(needs -> visitors.compareTo(Visitors.named(needs.group(1))) > 0 ? " hidden" : "")
                .getBytes(UTF_8);
    }
}
