// Editing a system's options checks its checkbox, so that the edit is not lost at launch.

document.addEventListener("input", ({ target }) => {
  const system = target.closest("[data-system]")?.dataset.system;
  if (system) document.querySelector(`[name="runs"][value="${system}"]`).checked = true;
});
