export const IS_LOOPBACK = /^(localhost|127\.[\d.]+|\[::1]|0\.0\.0\.0)$|\.localhost$/.test(location.hostname);

/** What to know of a link to this server before passing it on. Empty if others can open it. */
export const REACH_WARNING = IS_LOOPBACK ? "Only this machine can open the link." : "";

/**
 * Call it during the click. Safari lets a page write only then, but takes a promise of the text.
 *
 * @param {string | Promise<string>} text @returns {Promise<boolean>} whether the browser allowed it
 */
export async function copyText(text) {
  try {
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return copyWithoutApi({ "text/plain": await text });
  }
}

/** Plain HTTP has no clipboard API. @param {Record<string, string>} contents by their type */
export function copyWithoutApi(contents) {
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.preventDefault();
    for (const [type, content] of Object.entries(contents)) event.clipboardData?.setData(type, content);
  }
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

/** @param {string} link @returns {Promise<string>} what to tell the user */
export const copyLink = async (link) =>
  `${(await copyText(link)) ? "Link copied." : `Copy this link yourself: ${link}`} ${REACH_WARNING}`.trim();
