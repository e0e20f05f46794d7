// The page as a server gives it.

import { start } from "./app.js";
import { server } from "./net/server.js";

start(server);
