/* AES for public keys and data. AES-128 looks up tables; the others are the constant-time code. */
#ifndef AES_PUBLICINPUTS_H
#define AES_PUBLICINPUTS_H

#include "aes.h"
#include "lb_aes_public.h"

LB_DECLARE_AES(aes128, _publicinputs, lb_aes_public_key);
LB_DECLARE_AES(aes192, _publicinputs, lb_aes_secret_key);
LB_DECLARE_AES(aes256, _publicinputs, lb_aes_secret_key);

#endif
