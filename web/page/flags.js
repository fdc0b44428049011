// The program's messages are also the command's, and may end in advice about a flag. A page has no flags, so it
// leaves that advice out, and asks for what the flag would have given.

const ADVICE = /; [^;\n]* --([a-z]+)[^;\n]*/g;

/** @param {string} message */
export const withoutFlags = (message) => message.replace(ADVICE, "");

/** The first flag that a message advises, without its dashes. @param {string} message */
export const flagIn = (message) => message.match(ADVICE)?.[0].match(/ --([a-z]+)/)?.[1];
