/**
 * Show only the fields that matter; a disabled field is left out of the form's data.
 * @param {HTMLFormElement} form
 * @param {unknown[]} chosen a fieldset matters if its `data-when` lists one of these
 */
export function showOnly(form, chosen) {
  for (const fieldset of form.querySelectorAll("fieldset")) {
    const wanted = fieldset.dataset.when?.split(" ").some((value) => chosen.includes(value)) ?? true;
    fieldset.hidden = fieldset.disabled = !wanted;
  }
}

/**
 * The parameters of the switches that are on.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string | boolean>}
 */
export function settingsOf(form) {
  const settings = [...form.querySelectorAll(".parameters:enabled [name]")].map((element) => {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (element);
    return [name, type === "checkbox" ? checked : value];
  });
  return Object.fromEntries(settings);
}

/**
 * The browser cannot point at a wrong number that is folded away.
 * @param {HTMLFormElement} form
 */
export function unfoldMistakes(form) {
  form.addEventListener(
    "invalid",
    (event) => /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", ""),
    true,
  );
}
