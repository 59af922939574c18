/**
 * The pictures among a game's files. One may be the player's own. The others are copies of those
 * that a site's maker added, which the site may yet lose. A copy is called "name/title".
 */

/**
 * @param {string} name
 * @param {string} title
 * @param {Blob} picture
 */
export function copyFor(name, title, picture) {
  return new File([picture], `${name}/${title}`);
}

/** @param {File} file Null if it is no copy. */
export function originOf(file) {
  const [, name, title] = file.name.match(/^(\w+)\/(.*)/s) ?? [];
  return name ? { name, title } : null;
}

/**
 * @param {string} picture Its name, or "own".
 * @param {File[]} files
 */
export function fileOf(picture, files) {
  return files.find((file) => (originOf(file)?.name ?? "own") === picture);
}
