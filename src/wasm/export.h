#ifndef SW_WASM_EXPORT_H
#define SW_WASM_EXPORT_H

/* Gives the function that follows to JavaScript under `name`. Only scalars cross. */
#ifdef __wasm__
#define SW_EXPORT(name) __attribute__((export_name(#name)))
#else
#define SW_EXPORT(name)
#endif

#endif
