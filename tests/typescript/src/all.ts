// Every test, in one process, so that they share one stack.

import "./client/types.js";
import "./client/verify.js";
import "./client/studio.js";
import "./client/seat.js";
import "./browser/games.js";
import "./browser/slips.js";
import "./browser/company.js";
import "./browser/troubles.js";
import "./browser/getting-started.js";
import "./client/kill.js";
