//! The fuzz targets on seeded damage, and shaders at the limits.

mod limits;
mod properties;
