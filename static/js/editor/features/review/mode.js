// Whether this person is reviewing. A reviewer starts so, and a manager does not.
import { page } from "../../editor.js";
import { keep, recall } from "../../kept.js";

export const mayReview = page.role !== "translator";
const chosen = recall("reviewing");
let isOn = mayReview && (chosen ? chosen === "yes" : page.role === "reviewer");

export const isReviewing = () => isOn;

export function switchReviewing() {
  isOn = !isOn;
  keep("reviewing", isOn ? "yes" : "no");
}
