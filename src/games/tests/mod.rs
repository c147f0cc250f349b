//! What holds of every game in the list.

mod advice;
mod conformance;
mod lines;
mod reading;
