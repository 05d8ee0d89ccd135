package dev.frametail.server.watch;

import dev.frametail.server.guard.Origins;
import dev.frametail.server.http.Credentials;
import dev.frametail.server.http.Problem;
import dev.frametail.server.routes.RunRoutes;
import io.nayuki.qrcodegen.QrCode;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.UUID;
import java.util.regex.Pattern;

/** Draws the link to a run's page as a QR code. The page names its origin, which a proxy may hide from the server. */
public record QrCodeRoute(Origins origins) {
    private static final Pattern ORIGIN = Pattern.compile("https?://[\\w.:\\[\\]-]{1,260}");
    private static final int QUIET_ZONE = 4;

    public void mount(Router router) {
        router.get("/runs/:id/qr.svg").handler(this::draw);
    }

    private void draw(RoutingContext request) {
        UUID id = Credentials.id(request.pathParam("id")).orElseThrow(RunRoutes::noSuchRun);
        String origin = request.queryParams().get("origin");
        if (origin == null
                || !ORIGIN.matcher(origin).matches()
                || !origins.admits(origin, String.valueOf(request.request().authority()))) {
            throw new Problem(400, "origin must be this server's own, or one in allow-origin.");
        }
        request.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, "image/svg+xml")
                .end(svg(QrCode.encodeText(origin + "/runs/" + id, QrCode.Ecc.LOW)));
    }

    private static String svg(QrCode code) {
        StringBuilder darkModules = new StringBuilder();
        for (int y = 0; y < code.size; y++) {
            for (int x = 0; x < code.size; x++) {
                if (code.getModule(x, y)) {
                    darkModules.append("M" + (x + QUIET_ZONE) + " " + (y + QUIET_ZONE) + "h1v1h-1z");
                }
            }
        }
        return """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$s %1$s" shape-rendering="crispEdges">
                <rect width="100%%" height="100%%" fill="#fff"/><path d="%2$s"/>
                </svg>
                """.formatted(code.size + 2 * QUIET_ZONE, darkModules);
    }
}
