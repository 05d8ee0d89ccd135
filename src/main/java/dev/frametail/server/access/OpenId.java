package dev.frametail.server.access;

import dev.frametail.project.Audit;
import dev.frametail.project.Denial;
import dev.frametail.run.Token;
import dev.frametail.server.http.Problem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.User;
import io.vertx.ext.auth.oauth2.OAuth2Auth;
import io.vertx.ext.auth.oauth2.OAuth2AuthorizationURL;
import io.vertx.ext.auth.oauth2.OAuth2FlowType;
import io.vertx.ext.auth.oauth2.OAuth2Options;
import io.vertx.ext.auth.oauth2.Oauth2Credentials;
import io.vertx.ext.auth.oauth2.providers.OpenIDConnectAuth;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/**
 * Signs people in at an OpenID Connect provider, by the code flow with PKCE.
 *
 * <p>All that a sign-in under way needs is one secret, in the browser's cookie: the verifier, the state and the nonce are
 * digests of it. So any node can finish what another began. The provider is asked for its endpoints and keys at each step,
 * which is rare enough, and so the server starts while the provider is away and follows a change of its keys.
 */
public record OpenId(Vertx vertx, String issuer, String clientId, Optional<Token> clientSecret) {
    private static final String CALLBACK_PATH = "/sign-in";
    private static final long PATIENCE_SECONDS = 10;
    private static final int CLOCK_SKEW_SECONDS = 60;

    /** Where to send a browser that is at {@code origin}. */
    public Future<String> authorizationUrl(String origin, Token attempt) {
        return withProvider(provider -> Future.succeededFuture(provider.authorizeURL(new OAuth2AuthorizationURL()
                .setRedirectUri(origin + CALLBACK_PATH)
                .setScopes(List.of("openid", "email"))
                .setState(derive(attempt, "state"))
                .putAdditionalParameter("nonce", derive(attempt, "nonce"))
                .setCodeChallenge(digest(derive(attempt, "verifier")))
                .setCodeChallengeMethod("S256"))));
    }

    /** Gives the person's name as members are listed. */
    public Future<String> finish(String origin, Token attempt, String state, String code) {
        if (!new Token(state).matches(new Token(derive(attempt, "state")).hash())) {
            return Future.failedFuture(notBegunHere());
        }
        Oauth2Credentials grant = new Oauth2Credentials()
                .setFlow(OAuth2FlowType.AUTH_CODE)
                .setCode(code)
                .setCodeVerifier(derive(attempt, "verifier"))
                .setRedirectUri(origin + CALLBACK_PATH);
        return withProvider(provider -> provider.authenticate(grant)
                .recover(failure -> refused("The sign-in provider did not accept the sign-in. Try again.", failure))
                .compose(user -> claimsOf(provider, user, attempt))
                .map(OpenId::personOf));
    }

    public static Denial notBegunHere() {
        return new Denial(
                Denial.Reason.UNIDENTIFIED, "This sign-in was not begun in this browser, or took too long. Try again.");
    }

    /** The library keeps the ID token only if its signature, issuer and audience are right. Many providers leave the address out of it. */
    private Future<JsonObject> claimsOf(OAuth2Auth provider, User user, Token attempt) {
        JsonObject identity = user.attributes().getJsonObject("idToken");
        if (identity == null
                || identity.getString("sub") == null
                || !derive(attempt, "nonce").equals(identity.getValue("nonce"))
                || user.expired(CLOCK_SKEW_SECONDS)) {
            return Future.failedFuture(
                    new Denial(Denial.Reason.UNIDENTIFIED, "The sign-in provider sent no valid ID token."));
        }
        return identity.containsKey("email")
                ? Future.succeededFuture(identity)
                : provider.userInfo(user)
                        .map(info -> identity.getString("sub").equals(info.getValue("sub")) ? info : identity);
    }

    /** An address that the provider has not verified could be anybody's, so it is no name. */
    private static String personOf(JsonObject claims) {
        String email = claims.getString("email");
        return email != null
                        && email.contains("@")
                        && !email.startsWith("sub:")
                        && "true".equals(String.valueOf(claims.getValue("email_verified")))
                ? personNamed(email)
                : "sub:" + claims.getString("sub");
    }

    /** The case of an address does not count. Only ASCII is folded, since Unicode folds the Kelvin sign into another person's k. */
    public static String personNamed(String given) {
        return given.startsWith("sub:")
                ? given
                : Pattern.compile("[A-Z]")
                        .matcher(given)
                        .replaceAll(letter -> letter.group().toLowerCase(Locale.ROOT));
    }

    private <T> Future<T> withProvider(Function<OAuth2Auth, Future<T>> step) {
        OAuth2Options options = new OAuth2Options()
                .setSite(issuer)
                .setClientId(clientId)
                .setJWTOptions(new JWTOptions().setLeeway(CLOCK_SKEW_SECONDS));
        options.getHttpClientOptions()
                .setIdleTimeout((int) PATIENCE_SECONDS)
                .setConnectTimeout((int) PATIENCE_SECONDS * 1000);
        clientSecret.ifPresent(secret -> options.setClientSecret(secret.secret()));
        return OpenIDConnectAuth.discover(vertx, options)
                .compose(provider ->
                        Future.succeededFuture(provider).compose(step).andThen(done -> provider.close()))
                .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .recover(failure -> {
                    if (failure instanceof Denial) {
                        return Future.failedFuture(failure);
                    }
                    LoggerFactory.getLogger(OpenId.class)
                            .warn("The sign-in provider {} failed: {}", issuer, failure.toString());
                    return Future.failedFuture(
                            new Problem(503, "The sign-in provider is not answering. Try again shortly."));
                });
    }

    private static <T> Future<T> refused(String message, Throwable cause) {
        Audit.log("The sign-in provider refused a sign-in: " + cause.getMessage());
        return Future.failedFuture(new Denial(Denial.Reason.UNIDENTIFIED, message));
    }

    private static String derive(Token attempt, String purpose) {
        return digest(purpose + " " + attempt.secret());
    }

    private static String digest(String text) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(new Token(text).hash());
    }
}
