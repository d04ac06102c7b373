/* Linked only where slicewise_auto_yield has hooked an executable. auto_yield.c looks for it. */
const char sw_hooked_executable = 1;
