mod damage;
mod trials;
