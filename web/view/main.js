// One page shows a saved view, a stored suite, and the fleet, which is a view that lives in the address.
import { openFleet } from "./fleet.js";
import { openView } from "./saved.js";
import { offerSuite, openSuite } from "./suite.js";

const [, kind, id] = location.pathname.split("/");
if (kind === "views") openView(id);
else if (kind === "suites") openSuite(id);
else if (kind === "fleet") openFleet();
else offerSuite();
