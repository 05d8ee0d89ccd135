// One page shows a saved view, a stored suite, and the fleet, which is a view that lives in the address.
const [, kind] = location.pathname.split("/");
if (kind === "views") await import("./saved.js");
else if (kind === "fleet") await import("./fleet.js");
else await import("./suite.js");

export {};
