// Taking a screenshot from the player: chosen, pasted or dropped.

export const MOST_BYTES = 20 * 2 ** 20;
const THUMBNAIL_HEIGHT = 600;

/** Calls `onFile` with each picture that is given while the view is shown. */
export function acceptPictures(root, onFile) {
  const input = root.querySelector("[type=file]");
  const take = (event, files) => {
    if (root.hidden || files.length === 0) return;
    event.preventDefault();
    onFile(files[0]);
  };
  input.addEventListener("change", (event) => {
    take(event, input.files);
    input.value = "";
  });
  addEventListener("paste", (event) => take(event, event.clipboardData.files));
  addEventListener("drop", (event) => take(event, event.dataTransfer.files));
  addEventListener("dragover", (event) => root.hidden || event.preventDefault());
  return () => input.click();
}

/** Draws the picture, so that the player can compare it with what was read. */
export async function showPicture(canvas, file) {
  // The server reads some formats that a browser cannot.
  const bitmap = await createImageBitmap(file, { resizeHeight: THUMBNAIL_HEIGHT }).catch(() => null);
  if (!bitmap) return;
  [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
}
