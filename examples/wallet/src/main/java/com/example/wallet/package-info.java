/** Wallets that are debited once, however often the request is repeated. */
@NullMarked
package com.example.wallet;

import org.jspecify.annotations.NullMarked;
