// Ticking items, and showing what has been attached. The pages work without it.
"use strict";

(() => {
  function countTicks(form, changed) {
    const boxes = [...form.querySelectorAll("[name=item]")];
    if ("tickAll" in changed.dataset) for (const box of boxes) box.checked = changed.checked;
    const steps = boxes.filter((box) => box.checked).flatMap((box) => box.dataset.steps.split(" "));
    for (const button of form.querySelectorAll("[name=step]")) {
      const count = steps.filter((step) => step === button.value).length;
      button.hidden = count === 0;
      button.querySelector("[data-count]").textContent = count;
    }
  }

  async function showFile(attach, input) {
    for (const other of attach.querySelectorAll("input")) if (other !== input) other.value = "";
    const [file] = input.files;
    const output = attach.querySelector("output");
    output.textContent = file?.name ?? "";
    // A document, or a kind of photo that this browser cannot draw, is only named.
    const picture = file && (await createImageBitmap(file, { resizeWidth: 640 }).catch(() => null));
    if (!picture || input.files[0] !== file) return;
    const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0);
    output.prepend(canvas);
  }

  document.addEventListener("change", ({ target }) => {
    if (target.closest(".ticking")) countTicks(target.form, target);
    else if (target.closest(".attach")) showFile(target.closest(".attach"), target);
  });
})();
