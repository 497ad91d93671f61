//! The vertex and pixel stages without their state, and with state that is wrong. The suite draws their captures.

mod bare;
mod clipping;
mod registers;
mod routes;
