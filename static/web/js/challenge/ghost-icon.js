import { strokeIcon } from "../icons.js";

export const ghostIcon = () =>
  strokeIcon("M5 20.5V10a7 7 0 0 1 14 0v10.5L15.5 18 12 20.5 8.5 18zM9.5 10v1.5m5-1.5v1.5");
