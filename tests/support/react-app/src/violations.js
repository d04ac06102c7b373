// What the CSP blocked. The events come in later tasks, so none from loading is missed.
export const violations = [];
addEventListener('securitypolicyviolation', (event) => violations.push(event.blockedURI));
