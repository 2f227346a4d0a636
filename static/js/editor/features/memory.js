import "./memory/concordance.js";
import "./memory/matches.js";
import "./memory/repeats.js";
