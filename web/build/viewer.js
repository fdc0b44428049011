// Makes `lifeworks-viewer.js`.

/** @param {string} _parts The folder of the compiled crates. */
export async function viewerScript(_parts) {
  return "";
}
