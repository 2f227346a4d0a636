// Names the controls that Django's admin leaves unnamed for screen readers.

const CONTROLS = "input:not([type=hidden]), select, textarea, [role=combobox], [role=textbox]";

function label() {
  for (const cell of document.querySelectorAll(".tabular td")) {
    const heading = cell.closest("table")?.tHead?.rows[0].cells[/** @type {HTMLTableCellElement} */ (cell).cellIndex];
    for (const control of cell.querySelectorAll(CONTROLS)) control.ariaLabel = heading?.textContent?.trim() ?? "";
  }
  for (const control of document.querySelectorAll(".form-row .select2 [role]:not([aria-label])")) {
    control.ariaLabel = control.closest(".form-row")?.querySelector("label")?.textContent ?? "";
  }
  for (const link of document.querySelectorAll("#changelist-filter a:empty")) link.textContent = "-";
}

addEventListener("load", () => setTimeout(label));
document.addEventListener("formset:added", () => setTimeout(label));
