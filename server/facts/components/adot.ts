import { once } from "../../common/memo";
import type { Component } from "../component";
import type { Pitfall } from "../pitfalls/pitfall";

export default {
  name: "adot",
  reliesOn: ["cert-manager"],
  needs: once((): readonly Pitfall[] => [
    {
      settings: [],
      when: [{ lacks: ["cert-manager"] }],
      unlessMentioned: /cert-manager/,
      says: ({ subject }) => `${subject} needs cert-manager, which nothing here installs, so it will fail.`,
    },
  ]),
} satisfies Component;
