SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#reference", validatorUrl: null, deepLinking: true });
