// Swagger UI would carry a filled-in form over into the text box, as JSON that is no puzzle.
const freshBodyForEachType = () => ({
  statePlugins: { oas3: { wrapSelectors: { hasUserEditedBody: () => () => false } } },
});

SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#routes",
  plugins: [freshBodyForEachType],
  tryItOutEnabled: true,
  validatorUrl: null, // the default is a service on the internet
});
