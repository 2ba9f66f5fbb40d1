// The API's reference, drawn from the box's own OpenAPI description.

import { h, patch } from "./dom.js";
import { fold, icon } from "./ui.js";

const range = (least, most, unit = "") =>
  least === undefined && most === undefined ? "" : ` (${least ?? 0} to ${most ?? "any"}${unit})`;

function inWords(schema) {
  if ("const" in schema) return h("code", JSON.stringify(schema.const));
  if (schema.enum) return h("code", schema.enum.map((value) => JSON.stringify(value)).join(" | "));
  if (schema.anyOf) return schema.anyOf.map((one, n) => [n > 0 && " or ", inWords(one)]);
  if (schema.properties) return fields(schema);
  if (schema.items)
    return [`a list${range(schema.minItems, schema.maxItems)} of `, inWords(schema.items)];
  if (schema.additionalProperties?.constructor === Object) {
    return ["for each name: ", inWords(schema.additionalProperties)];
  }
  if (schema.format === "binary") return "a file";
  if (schema.type === "string")
    return `text${range(schema.minLength, schema.maxLength, " characters")}`;
  return `${schema.type ?? "anything"}${range(schema.minimum, schema.maximum)}`;
}

function fields({ properties, required = [] }) {
  const one = ([name, schema]) =>
    h(
      "li",
      h("b", name),
      !required.includes(name) && h("small", " optional"),
      ": ",
      inWords(schema),
    );
  return h("ul.fields", Object.entries(properties).map(one));
}

function body(content) {
  return Object.entries(content).map(([type, { schema }]) => [
    h("h3", "Body ", h("small", type)),
    schema.anyOf
      ? h(
          "div.list",
          schema.anyOf.map((choice) => fold(choice.title, inWords(choice))),
        )
      : inWords(schema),
  ]);
}

function route(path, method, { description = "", parameters = [], requestBody, responses }) {
  const marked = (text) => text.split("`").map((part, n) => (n % 2 ? h("code", part) : part));
  const asked = ({ name, schema, in: place }) =>
    h("p", h("b", name), ` in the ${place}: `, inWords(schema));
  const answer = ([status, { description: meaning }]) => h("li", h("b", status), ` ${meaning}`);
  return h(
    "section.card.stack",
    h("h2", h("code", `${method.toUpperCase()} ${path}`)),
    description.split("\n\n").map((text) => h("p", marked(text))),
    parameters.map(asked),
    requestBody && body(requestBody.content),
    fold("Answers", h("ul", Object.entries(responses).map(answer))),
  );
}

const { paths } = await (await fetch("/openapi.json")).json();
patch(
  document.getElementById("app"),
  h(
    "header.bar",
    h("a.button.round.quiet", { href: "/", "aria-label": "Back to the table" }, icon("left")),
    h("h1", "API reference"),
  ),
  h(
    "main.stack.reference",
    { "aria-busy": false },
    h(
      "p",
      "Anyone may watch. To change anything, send ",
      h("code", "Authorization: Bearer CODE"),
      ". An error is ",
      h("code", '{"error": "plain words"}'),
      ". Programs can read all this as ",
      h("a", { href: "/openapi.json" }, "OpenAPI"),
      ".",
    ),
    Object.entries(paths).map(([path, methods]) =>
      Object.entries(methods).map(([method, about]) => route(path, method, about)),
    ),
  ),
);
