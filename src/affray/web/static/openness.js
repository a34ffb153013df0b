// The GM's choice of how much of a foe's numbers the players see.
import { Choice, html } from "./lib.js";

const LEVELS = [
  ["secret", "No foe’s numbers"],
  ["totals", "Totals and damage"],
  ["open", "Every number"],
];

export const Openness = ({ value, set }) => html`<${Choice} label="Players see" value=${value ?? LEVELS[0][0]} options=${LEVELS} set=${set} />`;
