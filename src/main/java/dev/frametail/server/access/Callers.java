package dev.frametail.server.access;

import dev.frametail.project.Caller;
import dev.frametail.project.KeyText;
import dev.frametail.project.Keys;
import dev.frametail.project.Sessions;
import dev.frametail.run.Token;
import dev.frametail.server.http.Credentials;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Optional;

/** Finds out who is asking: from a key or token if there is one, and else from the browser's session. */
public record Callers(Optional<Token> operatorToken, Optional<Token> readToken, Keys keys, Sessions sessions) {
    public Future<Caller> of(RoutingContext request) {
        Optional<Token> bearer = Credentials.bearer(request);
        if (bearer.isEmpty()) {
            return ofBrowser(request);
        }
        // Any other token may be that of a visitor's run or study, which a browser sends beside its cookie.
        return of(bearer.get())
                .compose(caller -> caller.proof() == Caller.Proof.NONE
                        ? ofBrowser(request).map(browser -> browser.showing(List.of(bearer.get())))
                        : Future.succeededFuture(caller));
    }

    public Future<Caller> of(Token secret) {
        if (matches(operatorToken, secret)) {
            return Future.succeededFuture(Caller.operator(null));
        }
        if (matches(readToken, secret)) {
            return Future.succeededFuture(Caller.READER);
        }
        return KeyText.isKey(secret)
                ? keys.find(secret).map(key -> key.map(Caller::of).orElse(Caller.WITH_REFUSED_KEY))
                : Future.succeededFuture(Caller.VISITOR);
    }

    private Future<Caller> ofBrowser(RoutingContext request) {
        return Cookies.SESSION.read(request).map(sessions::callerOf).orElse(Future.succeededFuture(Caller.VISITOR));
    }

    private static boolean matches(Optional<Token> setting, Token given) {
        return setting.filter(expected -> given.matches(expected.hash())).isPresent();
    }
}
