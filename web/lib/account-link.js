// Turns the header's "Sign in" into the way to one's project, and shows the links that visitors do not get.
import { session } from "./session.js";

// A run's bare view takes the header away.
const link = document.querySelector("a#account");
const current = await session;
if (link && current?.name) {
  link.setAttribute("href", "/project");
  if (current.project) document.querySelector(".brand")?.setAttribute("href", "/library");
  link.textContent = current.projects.length > 1 ? `Project: ${current.project}` : "Project";
  if (location.pathname === "/project") link.setAttribute("aria-current", "page");
  for (const closed of document.querySelectorAll(".masthead nav a[hidden]")) closed.removeAttribute("hidden");
} else if (link) {
  if (current?.ended) link.textContent = "Sign in again";
  // Kept out of the address, since a visitor's link is the right to read.
  link.addEventListener("click", () => sessionStorage.setItem("frametail.returnTo", location.pathname));
}
