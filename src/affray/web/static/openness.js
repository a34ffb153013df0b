// The GM's choice of how much of a foe's numbers the players see.
import { Choice, html } from "./lib.js";

const LEVELS = [
  ["secret", "None of a foe’s numbers"],
  ["totals", "A foe’s totals and damage taken"],
  ["open", "Every number and its working"],
];

export const Openness = ({ value, set }) => html`<${Choice} label="Players see" value=${value ?? LEVELS[0][0]} options=${LEVELS} set=${set} />`;
