/**
 * What sets a run apart from a fair one, to follow "This run was", or nothing.
 * @param {{ aided?: boolean, tooFast?: boolean }} run
 */
export function caveatOf({ aided, tooFast }) {
  const caveats = [aided && "aided by a hint or rescue", tooFast && "too fast to be ranked"];
  return caveats.filter(Boolean).join(", and ");
}
