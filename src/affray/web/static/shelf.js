// What the folder offers the set-up page, and the rules that the draft names. Files may change while the page is out of focus.
import { call, useAnswer } from "./api.js";
import { useEffect, useState } from "./lib.js";

const NONE = { rules: [], encounters: [], bestiaries: [], rosters: [], fights: [], titles: {} };

// A table that cannot be reached is asked again.
const otherwise = (answer) => (error) => (error.unreached ? Promise.reject(error) : answer(error));

export const isInSave = (rules) => /\.fight$/i.test(rules);

// There are no `rules` while they are being read, or if they cannot be. `looked` changes with each look at the folder.
export function useShelf(catalogue, name) {
  const [looked, setLooked] = useState(0);
  const look = () => setLooked((count) => count + 1);
  useEffect(() => {
    addEventListener("focus", look);
    return () => removeEventListener("focus", look);
  }, []);
  const [files] = useAnswer(() => call("setup/own").catch(otherwise(() => files)), [looked]);
  const builtIn = catalogue.rules.find((each) => each.name === name);
  const read = () =>
    call("setup/rules", null, { name }).then(
      (rules) => ({ name, rules }),
      otherwise((error) => (last?.name === name ? last : { name, rules: { refusal: error.message } })),
    );
  const [last] = useAnswer(() => (builtIn ? null : read()), [name, looked]);
  const found = builtIn ?? (last?.name === name ? last.rules : undefined);
  return { files: files ?? NONE, rules: found?.refusal ? undefined : found, unread: found?.refusal, look, looked };
}
