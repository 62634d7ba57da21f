/** Cyrillic and Greek letters, over the Latin ones that they pass for. */
const FOREIGN = "АВЕЅІЈКМНОРСТУХавеѕіјкмнорстухԁһӏԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυχ";
const LATIN = "ABESIJKMHOPCTYXabesijkmhopctyxdhlqwABEZHIKMNOPTYXaikvopux";

/**
 * What a name looks like, as a string that two names share if a reader could take one for the other. It drops what
 * is invisible, and ignores case, spacing, stylised alphabets and the letters and digits that resemble each other.
 * @param {string} name
 */
export function lookOf(name) {
  return [...name.normalize("NFKD")]
    .map((letter) => LATIN[FOREIGN.indexOf(letter)] ?? letter)
    .join("")
    .toLowerCase()
    .replace(/[\s\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/[i1|]/g, "l")
    .replaceAll("0", "o")
    .replaceAll("rn", "m");
}
