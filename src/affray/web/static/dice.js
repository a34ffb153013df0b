// A field for each group of real dice that a command may take.
import { Field, html } from "./lib.js";

// What was typed, for each roll and each of its groups.
export const facesOf = (dice, typed) => dice.map((roll, at) => roll.map((_, place) => typed[`${at}.${place}`] ?? ""));

const TITLE = "The face of each real die, with spaces between. Left empty, it is rolled for you.";

export function Dice({ dice, noun = "Roll", typed, setTyped, placeholder = "auto", title = TITLE }) {
  return dice.flatMap((roll, at) =>
    roll.map(
      (die, place) =>
        html`<${Field}
          key="${at}.${place}"
          kind="die ${die.count > 2 ? "many" : ""} ${at && !place ? "next" : ""}"
          inputmode=${die.count > 1 ? "text" : "numeric"}
          placeholder=${placeholder}
          title=${title}
          label=${html`${dice.length > 1 && html`<small>${noun} ${at + 1}</small>${" "}`}<b>${die.who}</b>${" "}<span>${die.purpose} ${die.count > 1 ? die.count : ""}d${die.faces}</span>`}
          value=${typed[`${at}.${place}`]}
          set=${(text) => setTyped({ ...typed, [`${at}.${place}`]: text })}
        />`,
    ),
  );
}
