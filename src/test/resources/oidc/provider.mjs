// A certified OpenID Connect provider on loopback, with made-up accounts. Any password signs in.
// It prints its issuer. As a native client, Frametail may be on any port of loopback.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer();
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const issuer = `http://127.0.0.1:${server.address().port}`;

const provider = new Provider(issuer, {
  clients: [{ client_id: "frametail", client_secret: "the-clients-secret", redirect_uris: ["http://127.0.0.1/sign-in"], application_type: "native" }],
  pkce: { required: () => true },
  claims: { email: ["email", "email_verified"] },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, email: `${sub.replace("unverified-", "")}@studio.test`, email_verified: !sub.startsWith("unverified-") }),
  }),
});
// Its development pages would fetch a font from another site.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/g, "");
});
server.on("request", provider.callback());
console.log(issuer);
