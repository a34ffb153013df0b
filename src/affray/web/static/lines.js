// Rewrites the names in a line of a sheet's list. Only a whole name, where a command takes one, is rewritten.
const WORDS = "with|on|and|if|then|else|dice";
const NAME = String.raw`"[^"]*"|'.+?'|“[^”]*”|[^\s,"“][^,]*?`;
const END = String.raw`(?=\s*(?:,|$)|\s+(?:(?:${WORDS})\s|[+-]\d))`;
const COMMAND = String.raw`(?:^\s*|\s(?:then|else)\s+)`;
const FIGHTER = String.raw`(?:${COMMAND}(?:attack|heal|(?:first\s+)?aid|closer|away|flank)\s+(?:(?:to|from)\s+)?|\s(?:on|and)\s+|,\s*)`;
const THING = String.raw`(?:${COMMAND}use\s+|\swith\s+)`;
const AIMS = /^(weakest|strongest|nearest|first|random)$/i;
const RESERVED = new RegExp(`^(${WORDS}|to|from|any|weakest|strongest|nearest|first|random)\\b`, "i");

const folded = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();
const literal = (name) => name.replace(/[^\p{L}\d ]/gu, (mark) => `\\u{${mark.codePointAt(0).toString(16)}}`);
const spoken = (name) =>
  /^\p{L}+( \d+)?$/u.test(name) && !RESERVED.test(name) ? name : name.includes('"') ? `“${name}”` : `"${name}"`;
const unquoted = (name) => name.replace(/^["'“](.*)["'”]$/, "$1");

// The name's new form, if it is one of `from` and has changed.
function changed(name, from, to) {
  const at = from.findIndex((each) => folded(each) === folded(unquoted(name)));
  return from[at] === to[at] ? undefined : to[at];
}

const rewriting = (after) => (line, from, to) => {
  const whole = from.filter((name) => new RegExp(`,| (${WORDS}) `, "i").test(name)).map(literal);
  const names = new RegExp(`(${after})(${[...whole, NAME].join("|")})${END}|"[^"]*"|\\sif\\s.*`, "giu");
  return line.replace(names, (all, before, name) => {
    const now = name && !AIMS.test(name) ? changed(name, from, to) : undefined;
    return now === undefined ? all : before + spoken(now);
  });
};

export const withThings = rewriting(THING);
export const withFighters = rewriting(`${FIGHTER}(?:any\\s+)?`);

// A sheet's target is a name with nothing round it, so it needs no quotes.
export function withTarget(target, from, to) {
  if (AIMS.test(target)) return target;
  const [, any = "", name] = target.match(/^(any\s+)?(.*)/is);
  const now = changed(name, from, to);
  return now === undefined ? target : any + (now && !RESERVED.test(now) ? now : `"${now}"`);
}
