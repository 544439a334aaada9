SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#routes",
  tryItOutEnabled: true,
  validatorUrl: null, // the default is a service on the internet
});
