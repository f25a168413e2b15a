/** A shop with JPA, tenants, roles and controllers of its own, whose writes each take effect once. */
@NullMarked
package com.example.shop;

import org.jspecify.annotations.NullMarked;
