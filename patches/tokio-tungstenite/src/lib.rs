//! The real 0.21 checks certificates with rustls-webpki 0.102, which has open advisories and gets no more fixes.
//! 0.24 is the last version with the interface that serenity 0.12 uses.

pub use newer::*;
