// What the model has to offer: a newer draft, other drafts, and its own doubts.
import "./drafts/newer.js";
import "./drafts/others.js";
import "./drafts/unsure.js";
