//! The entries behind `dev.ferroblas.backend`: loading libraries and binding routines.
