package dev.frametail.server;

import dev.frametail.server.settings.Setting;
import dev.frametail.server.settings.SettingException;
import dev.frametail.server.settings.Settings;
import io.vertx.core.Vertx;
import io.vertx.core.net.PemKeyCertOptions;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;

/** The server's key and certificate, and the host names that the certificate is for. */
record Tls(PemKeyCertOptions pem, List<String> names) {
    private static final int DNS_NAME = 2;

    static Tls load(Vertx vertx, Settings settings) {
        Path certificate = settings.get(Setting.TLS_CERT).orElseThrow();
        Path key = settings.get(Setting.TLS_KEY).orElseThrow();
        PemKeyCertOptions pem =
                new PemKeyCertOptions().setCertPath(certificate.toString()).setKeyPath(key.toString());
        try {
            KeyStore store = pem.loadKeyStore(vertx);
            X509Certificate own =
                    (X509Certificate) store.getCertificate(store.aliases().nextElement());
            return new Tls(
                    pem,
                    Objects.requireNonNullElse(own.getSubjectAlternativeNames(), List.<List<?>>of()).stream()
                            .filter(entry -> entry.get(0).equals(DNS_NAME))
                            .map(entry -> entry.get(1).toString())
                            .toList());
        } catch (Exception e) {
            throw new SettingException(
                    "Cannot use tls-cert " + certificate + " with tls-key " + key + ": " + e.getMessage());
        }
    }
}
