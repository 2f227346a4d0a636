// The glossary: the current segment's terms, and adding one.
import "./glossary/adding.js";
import "./glossary/panel.js";
