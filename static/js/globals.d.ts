/** The parts of htmx that the modules call. */
declare const htmx: {
  swap(context: { text: string; target: Element; sourceElement: Element; swap: string }): Promise<void>;
  ajax(verb: string, path: string, context: { target: Element }): Promise<void>;
};
