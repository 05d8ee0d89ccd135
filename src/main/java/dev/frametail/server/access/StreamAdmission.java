package dev.frametail.server.access;

import dev.frametail.project.Audit;
import dev.frametail.project.Caller;
import dev.frametail.project.Keys;
import dev.frametail.project.Rights;
import dev.frametail.project.Visitors;
import dev.frametail.run.Provenance;
import dev.frametail.run.Token;
import dev.frametail.server.guard.Origins;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The {@link Admission} of one socket. It is asked at {@code start} and {@code resume}, and never for a batch. */
public final class StreamAdmission {
    private final Admission admission;
    private final Keys keys;
    private final RoutingContext upgrade;
    private final Rights.Site site;
    private final @Nullable String origin;
    private @Nullable Runnable onRevoked;

    public StreamAdmission(Admission admission, Origins allowed, RoutingContext upgrade) {
        this.admission = admission;
        this.keys = admission.callers().keys();
        this.upgrade = upgrade;
        String given = upgrade.request().getHeader(HttpHeaders.ORIGIN);
        this.origin = given == null ? null : Origins.normalised(given);
        if (origin == null) {
            this.site = Rights.Site.NONE;
        } else if (Origins.isOwn(upgrade.request())) {
            this.site = Rights.Site.OWN;
        } else {
            this.site = allowed.lists(origin) ? Rights.Site.ALLOWED : Rights.Site.OTHER;
        }
    }

    /** Says whose the run will be, or fails with a {@link Denial}. */
    public Future<Provenance> admit(@Nullable Token key, @Nullable String project) {
        Rights rights = admission.rights();
        if (key == null) {
            // Only where visitors may not even take a test does it matter who is signed in.
            return (rights.visitors() == Visitors.NONE
                            ? admission.callers().of(upgrade)
                            : Future.succeededFuture(Caller.VISITOR))
                    .map(browser -> rights.requireStream(browser, site));
        }
        return admission
                .callers()
                .of(key)
                .compose(holder -> Future.succeededFuture()
                        .map(start -> rights.requireStream(holder, project, site, origin))
                        .compose(run -> project != null && holder.isOperator()
                                ? admission.requireProject(project).map(run)
                                : Future.succeededFuture(run))
                        .onFailure(refusal -> Audit.log(holder, "was refused a stream: " + refusal.getMessage())));
    }

    public boolean isRevoked(@Nullable UUID key) {
        return key != null && keys.isRevoked(key);
    }

    /** Runs {@code end}, on any thread, if the key is revoked before the socket is {@link #closed}. */
    public void onRevoked(@Nullable UUID key, Runnable end) {
        if (key != null) {
            onRevoked = end;
            keys.onRevoked(key, end);
        }
    }

    public void closed() {
        if (onRevoked != null) {
            keys.forget(onRevoked);
        }
    }
}
