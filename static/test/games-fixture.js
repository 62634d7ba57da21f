// Importing this tells the client of some games, as the server does before any page is drawn.

import { knownGames } from "../web/js/net/api.js";

knownGames.push({ id: "exit", pairsOnly: true }, { id: "pyramid", pairsOnly: false });
