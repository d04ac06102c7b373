/* Linked only where slicewise_auto_yield has hooked a library. auto_yield.c looks for it. */
const char sw_hooked_library = 1;
