import { find } from "../common/dom.js";

find("#print", HTMLButtonElement).addEventListener("click", () => print());
