// The lecture's video or audio. Without any, none of it runs and its keys stay free.
if (document.querySelector("#media[data-address]")) import("./media/controls.js").catch(console.warn);

export {};
