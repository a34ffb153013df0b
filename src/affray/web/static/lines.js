// Rewrites the names in a line of a sheet's list. Only a whole name, where a command takes one, is rewritten.
const WORDS = "with|on|and|if|then|else|dice";
const NAME = String.raw`"[^"]*"|'.+?'|“[^”]*”|[^\s,"“][^,]*?`;
const END = String.raw`(?=\s*(?:,|$)|\s+(?:(?:${WORDS})\s|[+-]\d))`;
const COMMAND = String.raw`(?:^\s*|\s(?:then|else)\s+)`;
const FIGHTER = String.raw`(?:${COMMAND}(?:attack|heal|(?:first\s+)?aid|closer|away|flank)\s+(?:(?:to|from)\s+)?|\s(?:on|and)\s+|,\s*)`;
const THING = String.raw`(?:${COMMAND}use\s+|\swith\s+)`;
const RESERVED = new RegExp(`^(${WORDS}|to|from|any|weakest|strongest|nearest)\\b`, "i");

const folded = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();
const literal = (name) => name.replace(/[^\p{L}\d ]/gu, (mark) => `\\u{${mark.codePointAt(0).toString(16)}}`);
const spoken = (name) =>
  /^\p{L}+( \d+)?$/u.test(name) && !RESERVED.test(name) ? name : name.includes('"') ? `“${name}”` : `"${name}"`;

// `renamed` gets the name and whether `any` comes before it, and gives the new name if there is one.
function rewritten(line, after, known, renamed) {
  const whole = known.filter((name) => new RegExp(`,| (${WORDS}) `, "i").test(name)).map(literal);
  const names = new RegExp(`(${after})(any\\s+)?(${[...whole, NAME].join("|")})${END}|"[^"]*"|\\sif\\s.*`, "giu");
  return line.replace(names, (all, before, any = "", name) => {
    const now = name && renamed(folded(name.replace(/^["'“](.*)["'”]$/, "$1")), any);
    return now === undefined ? all : before + any + spoken(now);
  });
}

function changed(name, from, to) {
  const at = from.findIndex((each) => folded(each) === name);
  return from[at] === to[at] ? undefined : to[at];
}

export const withThings = (line, from, to) => rewritten(line, THING, from, (name) => changed(name, from, to));

// The stems are the names without their numbers, as `any` takes them.
export const withFighters = (line, from, to, fromStem, toStem) =>
  rewritten(line, FIGHTER, [...from, fromStem], (name, any) =>
    any ? changed(name, [fromStem], [toStem]) : changed(name, from, to),
  );
